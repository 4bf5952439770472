"""Ways to look at a whole fitted tree, for comparing one with another."""


def nodes_of(tree):
    """All the nodes, level by level."""
    found = [tree.root_]
    for node in found:
        if not node.is_leaf:
            found += [node.left, node.right]
    return found


def shape_of(tree):
    """The feature, the categories and the size of every node."""
    return [(node.feature, node.categories, node.n_samples) for node in nodes_of(tree)]


def rules_of(tree):
    return [node.rule for node in nodes_of(tree)]


def subtrees(node, risk):
    """Return (risk, leaves) of every pruned subtree of a fitted node."""
    found = [(risk(node), 1)]
    if not node.is_leaf:
        rights = subtrees(node.right, risk)
        found += [(a + b, m + n) for a, m in subtrees(node.left, risk) for b, n in rights]
    return found
