from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from games.errors import RefusedError


def at_once(*calls):
    """Run the calls together, each in a thread, and return the refusals."""
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            call()
        except RefusedError as refusal:
            return str(refusal)
        finally:
            connection.close()
        return None

    with ThreadPoolExecutor(len(calls)) as pool:
        return [refusal for refusal in pool.map(run, calls) if refusal]
