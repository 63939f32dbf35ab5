from celery import beat


class Scheduler(beat.Scheduler):
    """Celery's, but each task is sent on a connection from the pool, which replaces broken ones.

    Celery's keeps its first connection, and so sends nothing more once RabbitMQ has restarted.
    """

    producer = None  # type: ignore[assignment]
