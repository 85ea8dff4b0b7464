from django.urls import path

from builder.views.play import odds, pages, presses

urlpatterns = [
    path("characters/<int:pk>/play/", pages.play_view, name="play"),
    path("characters/<int:pk>/play/do/", presses.for_character, name="play-do"),
    path("characters/<int:pk>/odds/", odds.odds, name="odds"),
    path("campaigns/<int:pk>/table/", pages.table, name="table"),
    path("campaigns/<int:pk>/table/log/", pages.whole_log, name="table-log"),
    path("campaigns/<int:pk>/table/do/", presses.for_member, name="table-do"),
    path("campaigns/<int:pk>/table/run/", presses.for_gm, name="table-run"),
    path("campaigns/<int:pk>/table/cards/", pages.card_names, name="card-names"),
]
