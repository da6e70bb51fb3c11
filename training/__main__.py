"""Trains the reader with its ranker of answers, and the procedure reader, and writes them into the source tree."""

import argparse
from pathlib import Path

from app.dialogue.understanding.encoder import PROCEDURE_WEIGHTS, WEIGHTS, Encoder
from app.dialogue.understanding.trained import TrainedReader
from app.settings import Settings
from memory.kit.model_files import ModelFiles
from memory.recall.embedding import Embedder
from training import fine_tuning, ranker, second_opinion
from training.examples import help_centres
from training.export import export
from training.procedures import ProcedureTrainer
from training.reader import RATE, Trainer

EPOCHS = 9


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("--epochs", type=int, help="0 leaves the encoder as it is")
    parser.add_argument("--rate", type=float)
    parser.add_argument("--checkpoint", type=Path, help="start from this file if it exists, and save to it")
    parser.add_argument("--only", choices=("reader", "procedures"))
    parser.add_argument(
        "--learn", nargs="+", type=Path, metavar="FILE", help="teach the shipped reader these files of messages"
    )
    options = parser.parse_args()
    files = Settings().model_files
    if options.only != "reader" and not options.learn:
        _train_procedure_reader(files)
    if options.only == "procedures":
        return
    if options.epochs != 0:
        _train_reader(files, options)
    embedder, encoder = Embedder(files), Encoder(files)
    second_opinion.fit(embedder, encoder.labels)
    reader = TrainedReader(encoder, embedder, files)
    asked = [one for centre in help_centres() for one in ranker.questions(centre, embedder, reader)]
    ranker.fit(asked, encoder.answers)


def _train_procedure_reader(files: ModelFiles) -> None:
    trainer = ProcedureTrainer(files)
    for line in trainer.train():
        print(line, flush=True)
    export(trainer.network, [], PROCEDURE_WEIGHTS)


def _train_reader(files: ModelFiles, options: argparse.Namespace) -> None:
    if options.learn:
        trainer: Trainer = fine_tuning.FineTuner(files, options.learn)
        epochs, rate = fine_tuning.EPOCHS, fine_tuning.RATE
    else:
        trainer, epochs, rate = Trainer(files), EPOCHS, RATE
    if options.checkpoint and options.checkpoint.exists():
        trainer.resume(options.checkpoint)
    for line in trainer.train(options.epochs or epochs, options.rate or rate):
        print(line, flush=True)
    if options.checkpoint:
        trainer.save(options.checkpoint)
    trainer.calibrate()
    export(trainer.network, trainer.labels, WEIGHTS)


main()
