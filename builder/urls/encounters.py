from django.urls import include, path

from builder.views.encounters import preparing, printing, running

_ENCOUNTER = [
    path("", preparing.encounter, name="encounter"),
    path("details/", preparing.details, name="encounter-details"),
    path("add/", preparing.add_npc, name="encounter-add"),
    path("count/", preparing.set_count, name="encounter-count"),
    path("present/", preparing.set_present, name="encounter-present"),
    path("delete/", preparing.delete, name="encounter-delete"),
    path("try/", running.try_it, name="encounter-try"),
    path("start/", running.start, name="encounter-start"),
    path("runs/<int:run>/", running.rewards, name="encounter-rewards"),
    path("runs/<int:run>/nothing/", running.give_nothing, name="encounter-no-rewards"),
    path("stat-blocks.pdf", printing.encounter_pdf, name="encounter-pdf"),
]

urlpatterns = [
    path("campaigns/<int:pk>/encounters/", preparing.encounters, name="encounters"),
    path("campaigns/<int:pk>/encounters/<int:encounter>/", include(_ENCOUNTER)),
    path("campaigns/<int:pk>/npcs/stat-blocks.pdf", printing.npcs_pdf, name="npcs-pdf"),
]
