"""The effect strip and the Effects tab: what a change of rules does."""

from explorer.widgets.effects.strip import EffectStrip
from explorer.widgets.effects.tab import EffectsTab

__all__ = ["EffectStrip", "EffectsTab"]
