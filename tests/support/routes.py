from django.urls import URLResolver, get_resolver


def views_by_name(resolver=None):
    """Every named route outside Django's admin site."""
    views = {}
    for each in (resolver or get_resolver()).url_patterns:
        if not isinstance(each, URLResolver):
            views.setdefault(each.name, each.callback)
        elif not each.namespace:
            views = views_by_name(each) | views
    views.pop(None, None)
    return views
