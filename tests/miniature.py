"""Miniature sources in their real formats, and a tiny random encoder."""

import gzip
import re
import string

import numpy as np
import spacy
import torch
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from transformers import MPNetConfig, MPNetModel, PreTrainedTokenizerFast

from revdict.grammar import CATEGORIES

# A name, a category, lemmas, a gloss, and pointers as (symbol, target, lemma numbers).
SYNSETS = [
    ("bird", "noun.animal", ["bird"], "a feathered creature with wings", []),
    ("goose", "noun.animal", ["goose"], "a large honking water fowl", [("@", "bird", "0000")]),
    ("wader", "noun.animal", ["crane"], "a tall wading creature", [("@", "bird", "0000")]),
    ("hoist", "noun.artifact", ["crane", "derrick"], 'a lifting machine; "a dock crane"', []),
    ("tea", "noun.food", ["iced_tea"], "a cold drink brewed from leaves", []),
    ("slur", "noun.communication", ["disparagement"], "talk that belittles", []),
    ("zorp", "noun.person", ["zorp"], "a person from far away", [(";u", "slur", "0000")]),
    ("run", "verb.motion", ["run"], "move fast on foot", []),
    ("hot", "adj.all", ["hot"], "high in temperature", [("!", "cold", "0101")]),
    ("cold", "adj.all", ["cold"], "low in temperature", [("!", "hot", "0101")]),
    ("fast", "adv.all", ["quickly"], "with great speed", []),
]
NEWER = [("vlog", "noun.communication", ["vlog"], "a diary kept as videos", [])]
WIKTIONARY = {
    "crane": "crane //kɹeɪn// <n>\n1. kurki\nbird with long legs\n2. nosturi 2.\nlifting device\n"
    " 3.\narm that holds a camera\n",
    "goose": "goose /ɡuːs/ <n>\nhanhi\ngrazing water bird\n",
    "hot": "hot /hɒt/ <adj>\nkuuma\nvery warm to touch\n",
    "selfie": "selfie /sɛlfi/ <n>\nomakuva\nphotographic [[self]]-portrait\n",
}
GCIDE = {
    "Run": "Run \\Run\\, v. i. [OE. rinnen,\n   rennen.]\n"
    "   1. To hasten with peculiar nimbleness; as, to\n      run away.\n      [1913 Webster]\n\n"
    "   2. To flee. [Obs.]\n      [1913 Webster]\n",
}
DESCRIPTIONS = {
    "encoder-01": [
        ("geese", "noun", "plural", "plain", "big birds that honk"),
        ("cold", "adjective", "", "plain", "how snow feels"),
    ],
    "ranker-01": [
        ("crane", "noun", "", "function", "it lifts beams on a building site"),
        ("run", "verb", "", "crossword", "Sprint"),
        ("geese", "noun", "plural", "plain", "they fly south in a wedge"),
    ],
}
MEANINGS = [
    ("run", "v", "to go faster than a walk", "what you do when late", "sprint;jog"),
    ("hygge", "n", "a Danish kind of cosy contentment", "", "cosiness"),
    ("zorp", "v", "to wave politely", "", "greet"),
]
_LETTER = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}


def write_sources(folder):
    _wordnet(folder / "nltk_data/corpora/wordnet", SYNSETS)
    _wordnet(folder / "nltk_data/corpora/wordnet2021", SYNSETS + NEWER)
    _dictd(folder / "dictd", "freedict-eng-fin", WIKTIONARY)
    _dictd(folder / "dictd", "gcide", GCIDE)
    for name, rows in DESCRIPTIONS.items():
        _write(folder / f"descriptions/lists/{name}.tsv", ["\t".join(row[:4]) for row in rows])
        _write(folder / f"descriptions/written/{name}.tsv", [f"{r[0]}\t{r[4]}" for r in rows])
    _write(folder / "descriptions/meanings/written/words-01.tsv", map("\t".join, MEANINGS))
    _encoder(folder / "encoder")
    _word_vectors(folder / "spacy")


def _word_vectors(folder):
    language, random = spacy.blank("en"), np.random.default_rng(0)
    for word in "bird goose crane derrick run hot cold quickly selfie".split():
        language.vocab.set_vector(word, random.standard_normal(16, np.float32))
    language.to_disk(folder)


def _write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    path.chmod(0o644)


def _wordnet(folder, synsets):
    width = 200  # Lines of one length make each synset's byte offset easy to know.
    by_file = {file: [s for s in synsets if s[1].startswith(file)] for file in _LETTER}
    place = {
        synset[0]: f"{number * width:08d} {_LETTER[file]}"
        for file, members in by_file.items()
        for number, synset in enumerate(members, 1)
    }
    keys = []
    for file, members in by_file.items():
        letter, index, lines = _LETTER[file], {}, ["  1 WordNet 3.0 Copyright"]
        for name, category, lemmas, gloss, pointers in members:
            offset, number = place[name][:8], CATEGORIES.index(category)
            words = " ".join(f"{lemma} 0" for lemma in lemmas)
            links = "".join(f" {symbol} {place[to]} {ends}" for symbol, to, ends in pointers)
            head = f"{offset} {number:02d} {letter} {len(lemmas):02x} {words}"
            lines.append(f"{head} {len(pointers):03d}{links} | {gloss}")
            for lemma in lemmas:
                index.setdefault(lemma, []).append(offset)
                key = f"{lemma}%{'nvar'.index(letter) + 1}:{number:02d}:00::"
                keys.append(f"{key} {offset} {len(index[lemma])} 1")
        _write(folder / f"data.{file}", [line.ljust(width - 1) for line in lines])
        rows = [f"{x} {letter} {len(at)} 0 {len(at)} 0 {' '.join(at)}" for x, at in index.items()]
        _write(folder / f"index.{file}", sorted(rows))
        _write(folder / f"{file}.exc", {"noun": ["geese goose"], "verb": ["ran run"]}.get(file, []))
    _write(folder / "index.sense", sorted(keys))
    _write(folder / "lexnames", [f"{n:02d}\t{name}\t1" for n, name in enumerate(CATEGORIES)])


def _dictd(folder, name, articles):
    digits = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
    text, rows = b"", []
    for word, article in {"00databaseinfo": "Edition: 1.0\n", **articles}.items():
        numbers = (len(text), len(article.encode()))
        rows.append("\t".join([word, *(digits[n // 64] + digits[n % 64] for n in numbers)]))
        text += article.encode()
    _write(folder / f"{name}.index", rows)
    (folder / f"{name}.dict.dz").write_bytes(gzip.compress(text, mtime=0))


def _encoder(folder):
    words = sorted(set(re.findall("[a-z]+", repr([SYNSETS, WIKTIONARY, DESCRIPTIONS]).lower())))
    vocabulary = {word: n for n, word in enumerate(["<s>", "<pad>", "</s>", "[UNK]", *words])}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    config = MPNetConfig(
        vocab_size=len(vocabulary),
        hidden_size=128,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=128,
        max_position_embeddings=130,
    )
    torch.manual_seed(0)
    MPNetModel(config).save_pretrained(folder)
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<pad>").save_pretrained(folder)
    SentenceTransformer(str(folder), device="cpu").save(str(folder))
