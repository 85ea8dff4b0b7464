from django.urls import include, path

from builder.views import guide, heavy, home

_AREAS = (
    "accounts",
    "characters",
    "campaigns",
    "encounters",
    "house_rules",
    "library",
    "magic",
    "party_property",
    "play",
    "rule_files",
    "site",
    "treasure",
)

urlpatterns = [
    path("", home.home, name="home"),
    path("news/clear/", home.clear_notices, name="clear-notices"),
    path("how-to-read-a-sheet/", guide.guide, name="guide"),
    path("progress/", heavy.progress, name="progress"),
    *(path("", include(f"builder.urls.{area}")) for area in _AREAS),
]
