from django.urls import path

from builder.views import site

urlpatterns = [
    path("site/", site.site, name="site"),
    path("site/test-mail/", site.test_mail, name="test-mail"),
]
