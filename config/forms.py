from django.forms import BaseForm, BoundField, Field
from django.forms.renderers import TemplatesSetting


class SiteBoundField(BoundField):
    def __init__(self, form: BaseForm, field: Field, name: str) -> None:
        super().__init__(form, field, name)
        # allauth repeats each label inside its box, where it looks like something typed.
        if any(kind.__module__.startswith("allauth") for kind in type(form).__mro__):
            field.widget.attrs.pop("placeholder", None)


class SiteFormRenderer(TemplatesSetting):
    """Gives every form, allauth's too, the site's markup."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = SiteBoundField
