from figreel import load_style

style = load_style("slides").derive(accent="#a4243b", rc={"contour.linewidth": 1.0})
