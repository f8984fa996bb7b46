"""The page that runs soups, and shows what they leave."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QSizePolicy, QWidget

from lifeapp.core.errors import LifeError
from lifeapp.core.words import counted
from lifeapp.engines.kernels import ASH
from lifeapp.engines.warmup import is_cached
from lifeapp.rules.named import name_of
from lifeapp.search.soups.kept import KeptSearch, carry_on, file_for, kept_searches
from lifeapp.search.soups.search import MAX_SEED_LENGTH, SoupSearch
from lifeapp.search.soups.seeds import SOUP_SYMMETRIES
from lifeapp.ui.common.glossary import explain_terms
from lifeapp.ui.context import Context
from lifeapp.ui.features.search.runner import SearchEnding, SearchRunner
from lifeapp.ui.features.search.soup_results import SoupResults
from lifeapp.ui.style.layouts import STRETCH, column, row
from lifeapp.ui.style.widgets import ask, button, label, set_role

_ABOUT = "Runs random soups in this tab’s rule until you stop it, and counts what they leave."
_COMPILING = "Starting… The first search on a computer takes about half a minute to prepare."
#: By a symmetry's first letters. The rest says whether its centre is a cell, an edge or a corner.
_SYMMETRY_WORDS = {
    "C1": "none",
    "C2": "half turn",
    "C4": "quarter turn",
    "D2_+": "mirror",
    "D2_x": "diagonal",
    "D4_+": "both mirrors",
    "D4_x": "both diagonals",
    "D8": "all eight",
}


class SoupPage(QWidget):
    def __init__(self, context: Context, runner: SearchRunner) -> None:
        super().__init__()
        self._context, self._runner = context, runner
        #: In the order of the chooser's rows, which begin with one more for a new search.
        self._kept: list[KeptSearch] = []
        self._chooser, self._symmetry = QComboBox(), QComboBox()
        self._seed = QLineEdit(placeholderText="Random", maxLength=MAX_SEED_LENGTH)
        self._start = button("Start")
        self._start.setDefault(True)
        self._delete = button("Delete…", tip="Delete this search’s tally")
        self._form, self._results = QWidget(), SoupResults(context)
        self._message = label(wrap=True)
        self._buttons = QWidget()
        self._arrange()
        self._chooser.currentIndexChanged.connect(self._show_chosen)
        self._start.clicked.connect(self._begin)
        self._seed.returnPressed.connect(self._start.click)
        self._delete.clicked.connect(self._ask_to_delete)
        runner.enable_while_idle(self._start)
        runner.enable_while_idle(self._delete)
        self._show_chosen()
        context.tasks.start(None, lambda _: kept_searches(), self._add_earlier)

    @property
    def _chosen(self) -> KeptSearch | None:
        place = self._chooser.currentIndex()
        return self._kept[place - 1] if place > 0 else None

    def _arrange(self) -> None:
        self._chooser.setAccessibleName("Soup searches")
        self._chooser.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._chooser.addItem("New search")
        self._symmetry.setAccessibleName("Soup symmetry")
        for name in SOUP_SYMMETRIES:
            words = next(text for key, text in _SYMMETRY_WORDS.items() if name.startswith(key))
            self._symmetry.addItem(f"{name}: {words}", name)
        self._seed.setAccessibleName("Seed")
        self._seed.setToolTip("The same seed always gives the same soups, as in apgsearch")
        self._message.setAccessibleName("Soup totals")
        self._message.setMinimumWidth(1)
        fields = QFormLayout(horizontalSpacing=12, verticalSpacing=6)
        fields.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        fields.addRow("Symmetry", self._symmetry)
        fields.addRow("Seed", self._seed)
        column(explain_terms(label(_ABOUT, "muted", wrap=True)), fields, on=self._form, spacing=10)
        row((self._start, 1), (self._delete, 1), on=self._buttons, spacing=6)
        parts = self._chooser, self._form, self._buttons, self._message, (self._results, 1)
        column(*parts, STRETCH, on=self, spacing=8)

    def _add_earlier(self, earlier: list[KeptSearch]) -> None:
        for kept in earlier:
            self._place_of(kept)
        if not earlier:
            return
        if not self._chosen and not self._seed.text():
            self._chooser.setCurrentIndex(1)
        self._show_chosen()

    def _place_of(self, kept: KeptSearch) -> int:
        """Its row in the chooser, which is added if need be."""
        paths = [each.path for each in self._kept]
        if kept.path in paths:
            return 1 + paths.index(kept.path)
        self._kept.append(kept)
        search = kept.search
        rule = name_of(search.rule) or search.rule
        self._chooser.addItem(f"{rule}, {search.symmetry}, {search.seed}".removesuffix(", "))
        return len(self._kept)

    def _begin(self) -> None:
        if not (kept := self._chosen):
            seed, rule = self._seed.text() or None, self._context.frame.rule
            try:
                search = SoupSearch.of(seed, rule, self._symmetry.currentData())
            except LifeError as error:
                self._say(str(error), "error")
                return
            kept = KeptSearch(search, file_for(search))
        self._chooser.setCurrentIndex(self._place_of(kept))
        self._runner.start(partial(carry_on, kept.search, kept.path), self._take, self._end)
        self._set_running(True)

    def _take(self, kept: KeptSearch) -> None:
        self._kept[self._place_of(kept) - 1] = kept
        self._show_chosen()

    def _end(self, ending: SearchEnding) -> None:
        self._set_running(False)
        if ending.failure:
            self._say(ending.failure, "error")

    def _set_running(self, running: bool) -> None:
        self._chooser.setEnabled(not running)
        self._buttons.setVisible(not running)
        self._show_chosen()

    def _show_chosen(self) -> None:
        kept = self._chosen
        self._chooser.setVisible(self._chooser.count() > 1)
        self._form.setVisible(not kept)
        self._delete.setVisible(bool(kept))
        self._start.setText("Carry On" if kept else "Start")
        self._start.setAccessibleName(self._start.text())
        self._results.show_search(kept)
        if kept and kept.soups:
            self._say(f"{counted(kept.soups, 'soup')}, {counted(kept.kinds, 'kind')} of object")
        elif self._chooser.isEnabled():
            self._say("")
        else:
            self._say("Starting…" if is_cached(ASH) else _COMPILING)

    def _ask_to_delete(self) -> None:
        if kept := self._chosen:
            question = f"Delete the tally of {counted(kept.soups, 'soup')}?"
            detail = f"It is the search with {kept.search}."
            ask(self, question, detail, risky=("Delete", partial(self._remove, kept)))

    def _remove(self, kept: KeptSearch) -> None:
        try:
            kept.path.unlink(missing_ok=True)
        except OSError as error:
            self._say(f"Cannot delete {kept.path}: {error.strerror}.", "error")
            return
        place = self._place_of(kept)
        self._chooser.setCurrentIndex(0)
        self._chooser.removeItem(place)
        del self._kept[place - 1]
        self._show_chosen()

    def _say(self, text: str, role: str = "muted") -> None:
        self._message.setText(text)
        set_role(self._message, role)


def make_page(context: Context, runner: SearchRunner) -> QWidget:
    return SoupPage(context, runner)
