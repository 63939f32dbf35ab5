from django.db import migrations
from django.db.models import Q


def mark_games(apps, schema_editor):
    """Put on each game what only its contest knew. Closed contests keep the results they counted."""
    games = apps.get_model("games", "Game").objects
    games.filter(attempt__entry__disqualified_at__isnull=False).update(disqualified=True)
    games.filter(attempt__entry__competition__cancelled_at__isnull=False).update(cancelled=True)
    entries = apps.get_model("leaderboards", "Entry").objects
    entries.filter(competition__cancelled_at__isnull=False).update(rank=None)

    closed = (
        Q(kind="daily", deal__daily__closed_at__isnull=False)
        | Q(duel_seat__duel__closed_at__isnull=False)
        | Q(attempt__entry__competition__closed_at__isnull=False)
    )
    empty = games.filter(Q(seq=0, ending="timeout") | Q(seq=1, ending="ended"))
    empty.exclude(pk__in=empty.filter(closed).values("pk")).update(no_moves=True)

    # The old rule flagged honest bursts and missed batches. `rebuilding.after_upgrade` looks again.
    games.filter(pace_flagged=True).update(pace_flagged=False)


class Migration(migrations.Migration):
    changes_standings = True

    dependencies = [
        ("games", "0002_results_that_stand"),
        ("leaderboards", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Case",
            fields=[],
            options={
                "verbose_name": "game to judge",
                "verbose_name_plural": "games to judge",
                "proxy": True,
                "default_permissions": (),
                "indexes": [],
                "constraints": [],
            },
            bases=("games.game",),
        ),
        migrations.DeleteModel(
            name="Counted",
        ),
        migrations.RunPython(mark_games),
    ]
