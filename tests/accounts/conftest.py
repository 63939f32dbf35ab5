import pytest
from allauth.account.models import EmailAddress

from accounts.models import User
from tests.accounts.steps import PASSWORD


@pytest.fixture
def member(db):
    user = User.objects.create_user("Robin", "robin@example.com", PASSWORD)
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    return user
