"""The former name of `draw_analysis`, until every caller has the new one."""

from misparse.core.render.terminal import draw_analysis

analysis = draw_analysis
