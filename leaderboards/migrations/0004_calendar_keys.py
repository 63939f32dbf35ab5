import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def keep_shared_keys(apps, schema_editor):
    """The feed addresses that clubs already have go on working."""
    apps.get_model("leaderboards", "Series").objects.update(shared_key_club=models.F("club"))


class Migration(migrations.Migration):
    # A season table no longer counts the private weeks of another club.
    changes_standings = True

    dependencies = [
        ("leaderboards", "0003_withdrawn_duels"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="feed_renewals",
            field=models.PositiveIntegerField(
                default=0, editable=False, help_text="Part of every member's calendar key."
            ),
        ),
        migrations.AddField(
            model_name="series",
            name="shared_key_club",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                help_text="The club whose one calendar key, from release 0.1.0, still opens the feed.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="shared_key_series",
                to="leaderboards.club",
            ),
        ),
        migrations.CreateModel(
            name="FeedRenewal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("count", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="feed_renewals",
                        to="leaderboards.series",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("series", "player"), name="one_feed_renewal_each"
                    )
                ],
            },
        ),
        migrations.RunPython(keep_shared_keys, migrations.RunPython.noop),
    ]
