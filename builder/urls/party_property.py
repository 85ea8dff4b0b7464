from django.urls import include, path

from builder.views import party_property

_PROPERTY = [
    path("new/", party_property.new, name="new-property"),
    path("<int:sheet>/", party_property.shares, name="shares"),
    path("<int:sheet>/add-share/", party_property.add_share, name="add-share"),
    path("<int:sheet>/terms/", party_property.set_terms, name="set-terms"),
    path("<int:sheet>/editors/<int:member>/", party_property.set_editor, name="set-editor"),
]

urlpatterns = [path("campaigns/<int:pk>/property/", include(_PROPERTY))]
