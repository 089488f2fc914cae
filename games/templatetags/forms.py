from django import forms, template

register = template.Library()


@register.filter
def shown_value(field: forms.BoundField) -> str:
    """The hidden twin that Django adds only to a field that is drawn whole."""
    return field.as_hidden(only_initial=True)
