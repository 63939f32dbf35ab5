from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("queue", models.CharField(max_length=200, primary_key=True, serialize=False)),
                (
                    "at",
                    models.DateTimeField(
                        help_text="By the database's clock, which every machine shares."
                    ),
                ),
            ],
        ),
    ]
