"""The tabs of the browser, with a module for each. `container.py` holds them all.

They build on these classes:

    Tab                 has a position to return to, and exports what it shows
      BreakdownTab      a table of figures, for one field at a time
      ListTab           a filter over a list of rows
        DrawingTab      draws the chosen row beside the list, and takes verdicts on it
          GroupedTab    has a second list, of classes or rules, that narrows the first
"""
