"""The table's own voice and sound effects. `sound` puts these parts together.

What to say:  `script` for a move, `offer` and `instructions` for the wait after it, and `remarks`.
              `commentary` chooses from them, and `wording` and `pronouncing` find the words.
When:         `narrator`.
The samples:  `effects`, and `recordings`, which has `voices` and `piper` say each line ahead of time.
Playing them: `mixer`, then `feeder`, then one of the `outputs`.

`download` fetches Piper and its voices when a host asks for them.
"""
