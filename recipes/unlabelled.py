"""The review sentences that teachers label for the ready model."""

from pathlib import Path

from keras_absa.data.readers.detokenise import detokenise_text
from keras_absa.data.tables import read_texts
from keras_absa.training.distillation import fresh_texts
from keras_absa.training.splits import Splits
from recipes import gold

# How many sentences each file gives. Clothing is held out, to see how the model travels.
BROAD = {
    "restaurants_yelp": 13_000,
    "restaurants_opentable": 4_000,
    "restaurants_zomato": 4_000,
    "laptops_bestbuy": 10_000,
    "electronics_amazon": 8_000,
    "electronics_alexa": 1_000,
    "tokenised_amazon_electronics": 3_000,
    "tokenised_amazon_home": 2_500,
    "grocery_amazon": 1_500,
    "hotels_tripadvisor": 2_000,
    "hotels_chicago": 1_500,
}
NEAR = {
    "rest14": {
        "restaurants_yelp": 12_000,
        "restaurants_opentable": 3_000,
        "restaurants_zomato": 5_000,
    },
    "lap14": {
        "laptops_bestbuy": 10_000,
        "electronics_amazon": 6_000,
        "tokenised_amazon_electronics": 4_000,
    },
}


def sentences(folder: Path, counts: dict[str, int], splits: Splits) -> list[str]:
    """A sample of each file, less the sentences of `splits` and of every test set."""
    texts = (
        detokenise_text(text) if name.startswith("tokenised") else text
        for name, count in counts.items()
        for text in gold.sample(read_texts(folder / f"{name}.txt"), count)
    )
    return fresh_texts(texts, splits.train + splits.validation + gold.all_test_sets())
