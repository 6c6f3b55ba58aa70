"""Moves between figures of matplotlib's gallery, which have nothing to do with each other."""

import random

import numpy as np
import pytest
from gallery import SCRIPTS, each_script, figures_of
from moves import painted

from figreel.marks.recording import MarkRecorder
from figreel.transitions.transition import Transition

DPI = 40


def states_of(script, recorded_before):
    """In a story no two artists share a serial number, so these start after the others' end."""
    states = []
    with figures_of(script) as figures:
        for figure in figures[:2]:
            recorder = MarkRecorder(figure)
            states.append(renumbered(recorder.record(dpi=DPI), recorded_before + len(states)))
    if not states:
        pytest.skip("it leaves no figure open")
    return states


def renumbered(state, millions):
    def shifted(serial):
        return None if serial is None else serial + millions * 10**6

    groups = []
    for group in state.groups:
        numbers = {
            name: shifted(getattr(group.source, name)) for name in ("panel", "serial", "owner")
        }
        groups.append(group._replace(source=group.source._replace(**numbers)))
    panels = {shifted(serial): panel for serial, panel in state.panels.items()}
    return state._replace(panels=panels, groups=tuple(groups))


@each_script
def test_a_move_to_a_random_figure_never_raises(script):
    states = states_of(script, 0)
    others = states_of(random.Random(script.name).choice(SCRIPTS), len(states))
    for old in states:
        for new in others:
            move = Transition(old, new, {}, {})
            for share in (0.1, 0.5, 0.9):
                painted(move.at(share), new)


@each_script
def test_a_figure_that_is_drawn_again_holds_still(script):
    for state in states_of(script, 0):
        move = Transition(state, renumbered(state, 10), {}, {})
        assert np.array_equal(painted(move.at(0.4), state), painted(move.at(0), state))
