from django.urls import include, path

from builder.views.house_rules import overview

_HOUSE_RULES = [
    path("", overview.house_rules, name="house-rules"),
]

urlpatterns = [path("campaigns/<int:pk>/rules/house/", include(_HOUSE_RULES))]
