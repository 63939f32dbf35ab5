from django.db import migrations


def adopt(apps, schema_editor):
    """Changing an unconfirmed address used to erase it, and leave the member only a pending one."""
    users = apps.get_model("accounts", "User").objects
    addresses = apps.get_model("account", "EmailAddress").objects
    for address in addresses.filter(user__email="", verified=False).order_by("pk"):
        others = addresses.exclude(pk=address.pk)
        if not (
            others.filter(user=address.user_id).exists()
            or others.filter(email=address.email, verified=True).exists()
            or users.filter(email__iexact=address.email).exists()
        ):
            addresses.filter(pk=address.pk).update(primary=True)
            users.filter(pk=address.user_id).update(email=address.email)


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("accounts", "0002_queue_email"),
    ]

    operations = [migrations.RunPython(adopt, migrations.RunPython.noop)]
