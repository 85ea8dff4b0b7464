from django.urls import include, path

from builder.views.house_rules import entries, figures, overview

_HOUSE_RULES = [
    path("", overview.house_rules, name="house-rules"),
    path("skill/", entries.skill, name="house-skill"),
    path("modifier/", entries.modifier, name="house-modifier"),
    path("talent/", entries.talent, name="house-talent"),
    path("remove/", entries.retire, {"retired": True}, name="remove-house-entry"),
    path("bring-back/", entries.retire, {"retired": False}, name="bring-back-house-entry"),
    path("cost/", figures.changed_cost, name="changed-cost"),
    path("caps/", figures.characteristic_caps, name="characteristic-caps"),
    path("maxima/", figures.template_maxima, name="template-maxima"),
]

urlpatterns = [path("campaigns/<int:pk>/rules/house/", include(_HOUSE_RULES))]
