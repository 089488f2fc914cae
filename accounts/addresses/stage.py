from allauth.account.stages import EmailVerificationStage, LoginStageController
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.addresses import confirming, ownership
from accounts.models import User


class AddressStage(EmailVerificationStage):  # type: ignore[misc]
    """The last step of a sign-in. It follows two-factor, as its page can change the address."""

    def handle(self) -> tuple[HttpResponse | None, bool]:
        request, user = self.request, self.login.user
        if (opened := confirming.address_opened_by(request)) and opened.user_id == user.pk:
            confirming.confirm(request, opened)
            user.refresh_from_db()
        is_held = self.is_holding()
        if (is_held or self.login.signup) and (address := ownership.unconfirmed_address(user)):
            confirming.send_link(request, address, signup=self.login.signup)
        return redirect("account_email_verification_sent") if is_held else None, True

    def is_holding(self) -> bool:
        # An admin may be the one who must get in to find out why mail is not arriving.
        others = User.objects.filter(pk=self.login.user.pk, is_superuser=False)
        return (
            ownership.must_be_confirmed() and ownership.with_no_confirmed_address(others).exists()
        )


def held_sign_in(request: HttpRequest) -> AddressStage | None:
    """This browser's sign-in, if it has passed every check but this one."""
    stage: AddressStage | None = LoginStageController.enter(request, AddressStage.key)
    return stage if stage and stage.login.user and not request.user.is_authenticated else None
