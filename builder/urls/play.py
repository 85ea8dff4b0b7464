from django.urls import path

from builder.views.play import actions, odds, pages

urlpatterns = [
    path("characters/<int:pk>/play/", pages.play_view, name="play"),
    path("characters/<int:pk>/play/do/", actions.for_character, name="play-do"),
    path("characters/<int:pk>/odds/", odds.odds, name="odds"),
    path("campaigns/<int:pk>/table/", pages.table, name="table"),
    path("campaigns/<int:pk>/table/log/", pages.whole_log, name="table-log"),
    path("campaigns/<int:pk>/table/do/", actions.for_member, name="table-do"),
    path("campaigns/<int:pk>/table/run/", actions.for_gm, name="table-run"),
    path("campaigns/<int:pk>/table/cards/", pages.card_names, name="card-names"),
]
