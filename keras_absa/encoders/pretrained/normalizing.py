"""Respells texts before they are split, and remembers where each new byte came from."""

from typing import Any

import tensorflow as tf
import tensorflow_text as tf_text

from keras_absa.errors import AbsaError

# ["replace", pattern, new text], ["lower"], or the name of a Unicode form such as ["NFD"].
Step = list[str]

# Steps apply to each of these alone: a doubled quote, a run of plain ASCII, or one character.
_UNIT = r"``|''|[ -&(-_a-~]+|(?s:.)"
_CONTROLS = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\x{fffd}\p{Cf}\p{Co}]"


def list_normalizers(description: dict[str, Any]) -> list[dict[str, Any]]:
    """Returns the normalizers, in order, from the contents of a `tokenizer.json`."""
    normalizer = description["normalizer"]
    return normalizer.get("normalizers", [normalizer]) if normalizer else []


def read_steps(normalizer: dict[str, Any]) -> list[Step]:
    """Translates one normalizer of a `tokenizer.json`."""
    match normalizer:
        case {"type": "BertNormalizer", "handle_chinese_chars": True, "lowercase": lowercase}:
            # Not FastBertNormalizer, which turns "ß" into "ss" and splits words at soft hyphens.
            steps = [["replace", _CONTROLS, ""]] if normalizer["clean_text"] else []
            if lowercase if normalizer["strip_accents"] is None else normalizer["strip_accents"]:
                steps += [["NFD"], ["replace", r"\p{Mn}", ""]]
            return [*steps, ["lower"]] if lowercase else steps
        case {"type": "Replace", "pattern": {"String": "``" | "''" as quotes}, "content": content}:
            return [["replace", quotes, content]]
        case {"type": "NFD" | "NFKD" as form}:
            return [[form]]
        case {"type": "StripAccents"}:
            return [["replace", r"\p{M}", ""]]
        case {"type": "Lowercase"}:
            return [["lower"]]
        case {"type": "Strip"} | {"type": "Replace", "pattern": {"Regex": " {2,}"}}:
            return []  # Texts have no spare spaces.
    raise AbsaError(
        f"The encoder's tokenizer uses a {normalizer['type']} step that is not supported. "
        "Choose another encoder."
    )


class Normalized:
    """Texts [batch] after the steps."""

    def __init__(self, texts: tf.Tensor, steps: list[Step]) -> None:
        # A last space gives the end of each text a byte to point at.
        units, starts, _ = tf_text.regex_split_with_offsets(texts + " ", _UNIT, _UNIT)
        respelt = units.values
        for step in steps:
            respelt = _apply(step, respelt)
        self.texts = tf.strings.reduce_join(units.with_values(respelt), axis=1)

        # Bytes in a run of ASCII keep their places; any others point at the start of their unit.
        lengths = tf.strings.length(respelt)
        is_run = tf.equal(tf.strings.length(units.values, "UTF8_CHAR"), lengths)
        self._origins = tf.repeat(starts.values, lengths) + tf.cast(
            tf.ragged.range(lengths).values * tf.repeat(tf.cast(is_run, tf.int32), lengths),
            tf.int64,
        )
        self._bytes = tf.io.decode_raw(tf.strings.reduce_join(respelt), tf.uint8)
        self._firsts = tf.cumsum(tf.cast(tf.strings.length(self.texts), tf.int64), exclusive=True)

    def restore(
        self, starts: tf.RaggedTensor, ends: tf.RaggedTensor
    ) -> tuple[tf.RaggedTensor, tf.RaggedTensor]:
        """Maps spans of the new texts to the given ones, leaving out a space before a token."""
        firsts = tf.gather(self._firsts, starts.value_rowids())
        begin, end = (firsts + tf.cast(offsets.values, tf.int64) for offsets in (starts, ends))
        is_space = tf.equal(tf.gather(self._bytes, begin), ord(" "))
        begin = tf.minimum(begin + tf.cast(is_space, tf.int64), end)
        return (
            starts.with_values(tf.gather(self._origins, begin)),
            ends.with_values(tf.gather(self._origins, end)),
        )


def _apply(step: Step, units: tf.Tensor) -> tf.Tensor:
    match step:
        case ["replace", pattern, new_text]:
            return tf.strings.regex_replace(units, pattern, new_text)
        case ["lower"]:
            return tf.strings.lower(units, encoding="utf-8")
    return tf_text.normalize_utf8(units, step[0])
