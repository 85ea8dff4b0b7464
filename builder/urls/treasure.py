from django.urls import include, path

from builder.views import treasure

_TREASURE = [
    path("", treasure.treasure, name="treasure"),
    path("give/", treasure.give, name="give-treasure"),
    path("coins/", treasure.pass_coins, name="pass-coins"),
    path("equipment/", treasure.move_piece, name="move-piece"),
    path("selling/", treasure.set_sale_percent, name="sale-percent"),
]

urlpatterns = [path("campaigns/<int:pk>/treasure/", include(_TREASURE))]
