from django.urls import path

from builder.views import spells
from builder.views.house_rules import magic

urlpatterns = [
    path("campaigns/<int:pk>/rules/house/magic/", magic.magic_system, name="magic-system"),
    path("campaigns/<int:pk>/rules/house/magic/remove/", magic.remove_magic_system, name="remove-magic-system"),
    path("characters/<int:pk>/edit/new-spell/", spells.new_spell, name="new-spell"),
]
