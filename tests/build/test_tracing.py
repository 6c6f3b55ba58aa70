import os
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

from figreel._support.tracing import Reads, untraced


def test_every_active_record_hears_each_read(write):
    direct, threaded, ignored = (write(name, "12") for name in "abc")
    outer, inner = Reads(os.path.getsize), Reads(os.path.basename)
    with outer.tracing(), inner.tracing(), ThreadPoolExecutor() as threads:
        direct.read_text()
        threads.submit(threaded.read_text).result()
        with untraced():
            ignored.read_text()
    assert outer.files == {direct: 2, threaded: 2}
    assert inner.files == {direct: "a", threaded: "b"}


def test_asking_whether_a_file_exists_is_not_reading_it(write):
    path, reads = write("a", ""), Reads(str)
    with reads.tracing():
        path.exists()
    assert (reads.files, reads.looked_for) == ({}, {path: "file"})


def test_os_works_as_before_while_tracing_and_is_restored(write):
    before = os.stat, os.path.exists, set(os.supports_follow_symlinks)
    with Reads(str).tracing():
        shutil.copystat(write("a", ""), write("b", ""))
        assert (os.stat in os.supports_follow_symlinks) == (before[0] in before[2])
        assert pickle.loads(pickle.dumps(os.path.exists))("a")
        assert not os.path.exists("a\0")
    assert (os.stat, os.path.exists, os.supports_follow_symlinks) == before


def test_a_file_that_the_work_wrote_first_is_no_input(tmp_path):
    path, reads = tmp_path / "a", Reads(str)
    with reads.tracing():
        path.write_text("12")
        path.read_text()
    assert (reads.files, reads.written) == ({}, {path})


def test_a_file_keeps_the_fingerprint_of_its_first_read(write):
    path, reads = write("a", "12"), Reads(os.path.getsize)
    with reads.tracing():
        path.read_text()
        with untraced():
            path.write_text("edited meanwhile")
        path.read_text()
    assert reads.files == {path: 2}


def test_asking_for_the_size_of_a_file_is_reading_it(write):
    path, reads = write("a", "12"), Reads(os.path.getsize)
    with reads.tracing():
        os.path.getsize(path)
    assert reads.files == {path: 2}
