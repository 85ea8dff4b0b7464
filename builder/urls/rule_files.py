from django.urls import include, path

from builder.views.house_rules import files

_FILES = [
    path("set-up.json", files.export_set_up, name="export-set-up"),
    path("template/", files.import_template, name="import-template"),
    path("template/save/", files.save_template, name="save-template"),
]

urlpatterns = [path("campaigns/<int:pk>/rules/house/", include(_FILES))]
