"""What several kinds of drill draw: matrices, scores, nodes, trees and their pictures."""
