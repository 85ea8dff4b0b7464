from django.contrib.auth import views as auth
from django.urls import include, path

from builder.views import accounts

_ACCOUNTS = [
    path("", accounts.account, name="account"),
    path("login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path(
        "password/",
        auth.PasswordChangeView.as_view(template_name="accounts/password.html", success_url="/accounts/"),
        name="password",
    ),
    path("owner/<slug:token>/", accounts.create_owner, name="create-owner"),
    path("people/", accounts.people, name="people"),
]

urlpatterns = [path("accounts/", include(_ACCOUNTS))]
