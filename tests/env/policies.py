"""Policies whose choice turns on every number of the observation, so any difference shows."""

import numpy as np


def batched(observations):
    rows, masks = observations["observation"], observations["action_mask"]
    mix = rows.astype(np.int64) @ (np.arange(rows.shape[1]) * 7919 % 1009)
    # In Makao, the last legal action passes. Mostly leaving it out keeps games short.
    choices = masks.sum(axis=1) - ((masks.shape[1] > 2) & (mix % 11 > 0))
    chosen = mix % np.maximum(choices, 1)
    return (masks.cumsum(axis=1) > chosen[:, None]).argmax(axis=1)


def one_by_one(observation):
    return batched({name: row[None] for name, row in observation.items()})[0]
