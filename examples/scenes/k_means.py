import numpy as np

from figreel import Story


class KMeans(Story):
    """k-means assigns each point to its nearest centre, and moves each centre to their mean."""

    title = "k-means"

    def draw(self, fig, style):
        rng = np.random.default_rng(2)
        points = rng.normal(np.repeat([[-3, -1], [0, 1.5], [3, -0.8]], 50, axis=0), 0.7)
        centres = np.array([[-4.0, 2.0], [-1.5, -2.2], [1.5, -1.0]])
        colors = np.array([style.second, style.accent, style.ink])

        ax = fig.add_subplot(aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
        dots = ax.scatter(*points.T, s=20, color=style.muted, alpha=0.6, linewidth=0)
        yield "150 points, with no labels."
        crosses = ax.scatter(*centres.T, 320, colors, marker="X", edgecolor=style.background)
        yield "Guess three centres."

        for iteration in range(1, 20):
            nearest = np.linalg.norm(points[:, None] - centres, axis=2).argmin(axis=1)
            dots.set_color(colors[nearest])
            ax.set_title(f"Iteration {iteration}")
            yield "Give each point to its nearest centre."
            means = np.array([points[nearest == k].mean(axis=0) for k in range(3)])
            if np.allclose(means, centres):
                break
            centres = means
            crosses.set_offsets(centres)
            yield "Move each centre to the mean of its points."
        ax.set_title(f"Converged in iteration {iteration}")
        yield "No centre moves, so we stop."
