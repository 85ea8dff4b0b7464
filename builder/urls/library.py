from django.urls import URLPattern, URLResolver, include, path

from builder.views import belongings, library, quick_start

_LIBRARY = [
    path("", library.library, name="library"),
    path("new/", library.new_item, name="new-library-item"),
    path("paste/", library.paste, name="library-paste"),
    path("import/", library.import_file, name="library-import"),
    path("export.json", library.export, name="library-export"),
    path("quick-start/", library.steps, name="quick-start-steps"),
    path("unofficial/remove/", library.remove_unofficial, {"removed": True}, name="remove-unofficial"),
    path("unofficial/bring-back/", library.remove_unofficial, {"removed": False}, name="bring-back-unofficial"),
    path("<int:item>/", library.item, name="library-item"),
    path("<int:item>/close/", library.close_item, name="close-library-item"),
    path("<int:item>/remove/", library.remove_item, {"removed": True}, name="remove-library-item"),
    path("<int:item>/bring-back/", library.remove_item, {"removed": False}, name="bring-back-library-item"),
]
_EDITOR = [
    path("choose/", quick_start.choose, name="choose"),
    path("give-up/", quick_start.give_up, name="give-up"),
    path("tick/", quick_start.tick, name="tick"),
    path("surprise/", quick_start.surprise, name="surprise"),
    path("take/", belongings.take_item, name="take"),
    path("update/", belongings.update, name="update"),
    path("keep/", belongings.keep, name="keep"),
    path("count/", belongings.count, name="count"),
    path("pay/", belongings.pay, name="pay"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("quick-start/", quick_start.start, name="quick-start"),
    path("campaigns/<int:pk>/library/", include(_LIBRARY)),
    path("characters/<int:pk>/edit/", include(_EDITOR)),
    path("characters/<int:pk>/to-library/", library.save_abilities, name="save-to-library"),
]
