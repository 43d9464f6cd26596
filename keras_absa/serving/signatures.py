"""A model's SavedModel signatures: raw strings in, answers out.

A bad row is marked in its own `error`, and never fails the batch that it shares.
"""

from collections.abc import Callable

import keras
import tensorflow as tf

from keras_absa.data.words import MAX_TEXT_BYTES
from keras_absa.encoders.base import encoders_of
from keras_absa.serving.batching import run_in_batches
from keras_absa.serving.description import Description
from keras_absa.serving.spans import decode_spans
from keras_absa.text.alignment import ARCS, first_match, head_words, words_in
from keras_absa.text.features import Batch, aspect_features, passage_features, word_indexes
from keras_absa.text.passages import MAX_WORDS, Passages, indexes_of, split

STRINGS = tf.TensorSpec([None], tf.string)
INTEGERS = tf.TensorSpec([None], tf.int32)
ANSWER = ("found", "sentiment", "confidence", "probabilities", "error")


class Signatures:
    """Traces the model once, and shares that trace between the signatures."""

    def __init__(self, model: keras.Model, description: Description) -> None:
        self._model, self._description = model, description
        self._needs_arcs = "heads" in model.input
        self._extracts = "word_tags" in model.output
        passages = Passages(STRINGS, STRINGS, *[INTEGERS] * 6)
        self._run = tf.function(self._run_model, [passages, *[INTEGERS] * 5], autograph=False)

    def trace(self) -> dict[str, tf.types.experimental.ConcreteFunction]:
        def traced(function: Callable[..., Batch], **specs: tf.TensorSpec) -> object:
            specs |= {"arcs": STRINGS} if self._needs_arcs else {}
            named = {name: tf.TensorSpec.from_spec(spec, name) for name, spec in specs.items()}
            return tf.function(function, autograph=False).get_concrete_function(**named)

        span = {"start": INTEGERS, "end": INTEGERS}
        signatures = {
            "serving_default": traced(self._classify_term, text=STRINGS, aspect=STRINGS),
            "classify_span": traced(self._classify_span, text=STRINGS, **span),
            "inspect": traced(self._inspect, text=STRINGS, row=INTEGERS, **span),
        }
        if self._extracts:
            signatures["analyze"] = traced(self._analyze, text=STRINGS)
        return signatures

    def _classify_term(self, text: tf.Tensor, aspect: tf.Tensor, **arcs: tf.Tensor) -> Batch:
        row, text, arcs = _distinct(text, arcs)
        passages, heads, error = self._read(text, **arcs)
        first, stop = first_match(passages, row, _usable(aspect)[0])
        error = _or(tf.gather(error, row), first >= stop, "aspect not found in text")
        answer = self._classify(passages, heads, first, stop, error)
        return {name: answer[name] for name in ANSWER}

    def _classify_span(
        self, text: tf.Tensor, start: tf.Tensor, end: tf.Tensor, **arcs: tf.Tensor
    ) -> Batch:
        row, text, arcs = _distinct(text, arcs)
        answer = self._inspect(text, row, start, end, **arcs)
        return {name: answer[name] for name in ANSWER}

    def _inspect(
        self, text: tf.Tensor, row: tf.Tensor, start: tf.Tensor, end: tf.Tensor, **arcs: tf.Tensor
    ) -> Batch:
        """`classify_span` with each text sent once, and with the attention and branch verdicts."""
        passages, heads, error = self._read(text, **arcs)
        length = tf.gather(tf.strings.length(text, unit="UTF8_CHAR"), row)
        outside = (start < 0) | (start >= end) | (end > length)
        error = _or(tf.gather(error, row), outside, "span out of range")
        first, stop = words_in(passages, row, start, end)
        error = _or(error, first >= stop, "span holds no word")
        return self._classify(passages, heads, first, stop, error)

    def _classify(
        self,
        passages: Passages,
        heads: tf.Tensor,
        first: tf.Tensor,
        stop: tf.Tensor,
        error: tf.Tensor,
    ) -> Batch:
        found = error == ""
        good = indexes_of(found)
        first, stop = tf.gather(first, good), tf.gather(stop, good)
        home = tf.gather(passages.home, first)
        chosen, slot = tf.unique(home)
        outputs = self._run(passages, heads, chosen, first, stop, slot)

        answer = {"probabilities": self._probabilities(outputs["logits"])}
        for name, values in outputs.items():
            if name.startswith("attention_"):
                answer[name] = values
            elif name.startswith("logits_"):
                answer[name.replace("logits_", "probabilities_", 1)] = tf.nn.softmax(values)
        index = word_indexes(passages, home)
        for name, offsets in (("word_start", passages.start), ("word_end", passages.end)):
            by_word = index.with_values(tf.gather(offsets, index.values))
            answer[name] = by_word.to_tensor(shape=[None, MAX_WORDS])
        answer |= self._verdict(answer["probabilities"])

        place = tf.where(found, tf.cumsum(tf.cast(found, tf.int32)) - 1, tf.size(good))
        answer = {name: _gather_or_blank(values, place) for name, values in answer.items()}
        return answer | {"found": found, "error": error}

    def _analyze(self, text: tf.Tensor, **arcs: tf.Tensor) -> Batch:
        passages, heads, error = self._read(text, **arcs)
        none = tf.zeros([0], tf.int32)
        outputs = self._run(passages, heads, tf.range(tf.size(passages.first)), none, none, none)
        spans = decode_spans(passages, outputs["word_tags"], outputs["word_logits"])
        row = spans.pop("row")
        probabilities = self._probabilities(spans.pop("logits"))
        spans |= self._verdict(probabilities) | {"probabilities": probabilities}

        count = tf.math.unsorted_segment_sum(tf.ones_like(row), row, tf.size(text))
        rank = tf.range(tf.size(row)) - tf.gather(tf.cumsum(count, exclusive=True), row)
        width = tf.maximum(tf.reduce_max(count), 1)
        place = tf.tensor_scatter_nd_update(
            tf.fill([tf.size(text), width], tf.size(row)),
            tf.stack([row, rank], axis=1),
            tf.range(tf.size(row)),
        )
        return {name: _gather_or_blank(values, place) for name, values in spans.items()} | {
            "count": count,
            "error": error,
        }

    def _read(
        self, text: tf.Tensor, arcs: tf.Tensor | None = None
    ) -> tuple[Passages, tf.Tensor, tf.Tensor]:
        """The passages, each word's head, and each text's error."""
        text, error = _usable(text)
        passages = split(text, self._description.whole_words)
        words = tf.math.unsorted_segment_sum(
            tf.ones_like(passages.row), passages.row, tf.size(text)
        )
        error = _or(error, words == 0, "text is empty")
        if arcs is None:
            return passages, tf.zeros([0], tf.int32), error
        sound = tf.strings.regex_full_match(arcs, ARCS)
        heads = head_words(passages, tf.where(sound, arcs, ""))
        return passages, heads, _or(error, ~sound, "arcs must be dependent:head offsets")

    def _run_model(
        self,
        passages: Passages,
        heads: tf.Tensor,
        chosen: tf.Tensor,
        first: tf.Tensor,
        stop: tf.Tensor,
        slot: tf.Tensor,
    ) -> Batch:
        model = self._model

        def forward(batch: Batch) -> Batch:
            return model({name: batch[name] for name in model.input}, training=False)

        def run() -> Batch:
            tree = heads if self._needs_arcs else None
            features = passage_features(passages, chosen, encoders_of(model), tree)
            features |= aspect_features(passages, first, stop, slot, tf.size(chosen))
            return run_in_batches(forward, features, list(model.output))

        def nothing() -> Batch:
            return {
                name: tf.zeros([0, *(size or MAX_WORDS for size in output.shape[1:])])
                for name, output in model.output.items()
            }

        return tf.cond(tf.size(chosen) > 0, run, nothing)

    def _probabilities(self, logits: tf.Tensor) -> tf.Tensor:
        return tf.nn.softmax(logits / self._description.temperature)

    def _verdict(self, probabilities: tf.Tensor) -> Batch:
        return {
            "sentiment": tf.gather(self._description.labels, tf.argmax(probabilities, axis=1)),
            "confidence": tf.reduce_max(probabilities, axis=1),
        }


def _distinct(text: tf.Tensor, arcs: Batch) -> tuple[tf.Tensor, tf.Tensor, Batch]:
    """Rows that repeat a text share its one reading."""
    keys = [tf.as_string(tf.unique(values)[1]) for values in (text, *arcs.values())]
    distinct, row = tf.unique(tf.strings.join(keys, " "))
    kept = tf.math.unsorted_segment_min(tf.range(tf.size(row)), row, tf.size(distinct))
    return row, tf.gather(text, kept), {name: tf.gather(arcs[name], kept) for name in arcs}


def _usable(text: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """The texts, with those that cannot be read made empty, and the reasons."""
    too_long = tf.strings.length(text) > MAX_TEXT_BYTES
    text = tf.where(too_long, "", text)
    invalid = tf.strings.unicode_transcode(text, "UTF-8", "UTF-8", errors="replace") != text
    error = tf.where(too_long, f"text is over {MAX_TEXT_BYTES} bytes", "")
    return tf.where(invalid, "", text), _or(error, invalid, "text is not valid UTF-8")


def _or(error: tf.Tensor, failed: tf.Tensor, message: str) -> tf.Tensor:
    """Adds `message` to the failed rows that have no error yet."""
    return tf.where((error == "") & failed, message, error)


def _gather_or_blank(values: tf.Tensor, place: tf.Tensor) -> tf.Tensor:
    """Gathers rows; one past the last gives zeros or an empty string."""
    blank = tf.zeros(tf.concat([[1], tf.shape(values)[1:]], axis=0), values.dtype)
    return tf.gather(tf.concat([values, blank], axis=0), place)
