"""The files that encoders write are moved into place all together or not at all."""

import pytest
from support import contents

from figreel._support.files import Drafts


def test_drafts_that_fail_halfway_leave_every_file_as_it_was(tmp_path, write):
    old, unwanted = write("old", "before"), write("unwanted", "before")
    before = contents(tmp_path)
    with Drafts() as drafts:
        drafts.path_for(old).write_text("after")
        drafts.path_for(tmp_path / "new").write_text("after")
        drafts.remove(unwanted)
        drafts.path_for(tmp_path / "never written")
        with pytest.raises(FileNotFoundError, match="never written"):
            drafts.commit()
    assert contents(tmp_path) == before
