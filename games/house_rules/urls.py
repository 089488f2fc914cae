from django.urls import path

from games.house_rules import views

urlpatterns = [
    path("rules/", views.saved_rules, name="saved_rules"),
    path("rules/new/", views.new_rules, name="new_rules"),
    path("rules/<slug:key>/", views.shared_rules, name="shared_rules"),
    path("rules/<slug:key>/edit/", views.edit_rules, name="edit_rules"),
    path("rules/<slug:key>/delete/", views.delete_rules, name="delete_rules"),
]
