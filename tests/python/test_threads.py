"""The GIL, Ctrl-C and other processes."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import samesay


def test_ctrl_c_ends_a_call_that_waits_for_input_and_spares_later_ones(tmp_path, model, sample):
    """The call cannot end by itself, and the thread that interrupts it can run only if the GIL is free."""
    os.mkfifo(pipe := tmp_path / "pairs.csv")
    released = threading.Event()

    def interrupt():
        with pipe.open("w"):
            os.kill(os.getpid(), signal.SIGINT)
            released.wait(60)

    thread = threading.Thread(target=interrupt)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        model.predict(pipe)
    assert thread.is_alive()
    released.set()
    assert len(model.predict(sample)) == len(sample)


def test_threads_share_a_model_and_their_number_changes_nothing(model, sample):
    expected = model.predict(sample)
    with ThreadPoolExecutor(4) as pool:
        assert all(answers.equals(expected) for answers in pool.map(model.predict, [sample] * 8))
    samesay.set_threads(1)
    assert model.predict(sample).equals(expected)
    samesay.set_threads(None)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_predict(model, sample):
    expected = model.predict(sample)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(model.predict, [sample]).get(60).equals(expected)
