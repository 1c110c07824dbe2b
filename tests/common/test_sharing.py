import threading
import time

from greyling.common.lulls import Lulls
from greyling.common.turns import Turns


def test_a_waiting_person_goes_before_bulk_work_that_came_first():
    turns, order, threads = Turns(), [], []

    def work(name):
        with turns.take(urgent=name == "person"):
            order.append(name)

    with turns.take(urgent=False):
        for name in ["bulk", "more bulk", "person"]:
            threads.append(threading.Thread(target=work, args=[name]))
            threads[-1].start()
            while len(turns._waiting) < len(threads):
                time.sleep(0.001)
    for thread in threads:
        thread.join()
    assert order == ["person", "bulk", "more bulk"]


def test_a_bulk_step_waits_for_the_call_in_hand_but_not_for_ever():
    lulls, order = Lulls(), []

    def work():
        with lulls.step():
            order.append("step")

    with lulls.call():
        (patient := threading.Thread(target=work)).start()
        patient.join(0.1)
        order.append("call")
    patient.join()
    assert order == ["call", "step"]

    with lulls.call():
        work()
    assert len(order) == 3
