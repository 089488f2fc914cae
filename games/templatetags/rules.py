from django import template

from games.display.rules import preset_name

register = template.Library()
register.filter(preset_name)
