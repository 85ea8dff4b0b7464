from django.urls import URLPattern, URLResolver, include, path

from builder.views import adding_creatures, belongings, bestiary, library, library_transfer, quick_start

_LIBRARY = [
    path("", library.library, name="library"),
    path("new/", library.new_item, name="new-library-item"),
    path("paste/", library_transfer.paste, name="library-paste"),
    path("import/", library_transfer.import_file, name="library-import"),
    path("export.json", library_transfer.export, name="library-export"),
    path("quick-start/", library.steps, name="quick-start-steps"),
    path("unofficial/remove/", library.remove_unofficial, {"removed": True}, name="remove-unofficial"),
    path("unofficial/bring-back/", library.remove_unofficial, {"removed": False}, name="bring-back-unofficial"),
    path("<int:item>/", library.item, name="library-item"),
    path("<int:item>/close/", library.close_item, name="close-library-item"),
    path("<int:item>/remove/", library.remove_item, {"removed": True}, name="remove-library-item"),
    path("<int:item>/bring-back/", library.remove_item, {"removed": False}, name="bring-back-library-item"),
]
_BESTIARY = [
    path("", bestiary.bestiary, name="bestiary"),
    path("access/", bestiary.change_access, name="creature-access"),
    path("new/", adding_creatures.new_creature, name="new-creature"),
    path("add/", adding_creatures.add, name="add-creatures"),
    path("add-npcs/", adding_creatures.add_npcs, name="npcs-to-bestiary"),
    path("<int:creature>/", bestiary.creature, name="creature"),
    path("<int:creature>/editor/", bestiary.edit_creature, name="edit-creature"),
    path("<int:creature>/npc/", bestiary.new_npc, name="npc-from-creature"),
]
_EDITOR = [
    path("choose/", quick_start.choose, name="choose"),
    path("give-up/", quick_start.give_up, name="give-up"),
    path("tick/", quick_start.tick, name="tick"),
    path("surprise/", quick_start.surprise, name="surprise"),
    path("take/", belongings.take_item, name="take"),
    path("update/", belongings.update, name="update"),
    path("dismiss-update/", belongings.dismiss_update, name="dismiss-update"),
    path("keep/", belongings.keep, name="keep"),
    path("count/", belongings.count, name="count"),
    path("pay/", belongings.pay, name="pay"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("quick-start/", quick_start.start, name="quick-start"),
    path("campaigns/<int:pk>/library/", include(_LIBRARY)),
    path("campaigns/<int:pk>/library/bestiary/", include(_BESTIARY)),
    path("characters/<int:pk>/edit/", include(_EDITOR)),
    path("characters/<int:pk>/to-library/", library_transfer.save_abilities, name="save-to-library"),
]
