from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from campaign.accounts import link_views, views
from campaign.accounts.forms import LoginForm

login = LoginView.as_view(template_name="accounts/login.html", authentication_form=LoginForm)

urlpatterns = [
    path("login/", login, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", views.account, name="account"),
    path("account/password/", views.change_password, name="change-password"),
    path("account/tokens/", views.tokens, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
    path("owner/<slug:secret>/", link_views.create_owner, name="create-owner"),
    path("password/<slug:secret>/", link_views.set_password, name="set-password"),
]
