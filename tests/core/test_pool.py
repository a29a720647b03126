from threading import Event
from time import sleep

from sandbox.batch.pool import local_pool, stop_pool


def test_a_pool_ends_though_its_worker_is_stopped_halfway_through_a_result():
    """Python waits for the thread that reads the results, so the program could not end either."""
    pool = local_pool(1)
    paused, resume = Event(), Event()
    pool.submit(sleep, 0.1).add_done_callback(lambda _: (paused.set(), resume.wait()))
    pool.submit(bytes, 10**7)  # far more than a pipe holds
    reading, results = pool._executor_manager_thread, pool._result_queue
    (worker,) = pool._processes.values()
    try:
        assert paused.wait(60) and results._reader.poll(60)
        stop_pool(pool)
        worker.join(60)
        resume.set()
        reading.join(10)
        assert not reading.is_alive()
    finally:
        resume.set()
        results._writer.close()
