import numpy as np

START = (-3.6, 1.6)
CURVATURE = np.array([1.0, 8.0])


def loss(w):
    return 0.5 * (CURVATURE * np.square(w)).sum(axis=-1)


def descend(rate, steps):
    path = [np.array(START)]
    for _ in range(steps):
        path.append(path[-1] - rate * CURVATURE * path[-1])
    return np.array(path)


def draw_contours(fig, style):
    ax = fig.add_subplot(xlabel="$w_1$", ylabel="$w_2$", aspect="equal")
    x, y = np.meshgrid(np.linspace(-4.2, 4.2, 200), np.linspace(-2.1, 2.1, 100))
    ax.contour(x, y, loss(np.dstack([x, y])), np.arange(0.5, 6, 0.5) ** 2, colors=[style.muted])
    ax.plot(0, 0, "*", color=style.second, markersize=14, label="minimum")
    ax.grid(False)
    return ax
