use std::fmt;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::str::FromStr;

use crate::go::ParseError;
use crate::sgf::{NodeId, Tree};

/// A line of play: the branch to take at each fork, from 1. Past its end, the first is taken.
/// It is parsed from text such as `2.1`, and the default is the main line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variation(Vec<NonZeroUsize>);

impl Variation {
    pub(crate) const MAIN: &Variation = &Variation(Vec::new());

    pub(crate) fn of(branches: Vec<NonZeroUsize>) -> Variation {
        Variation(branches)
    }

    /// The line that runs through a node.
    pub(crate) fn through(tree: &Tree, node: NodeId) -> Variation {
        Variation::through_forks(tree, &tree.forks(), node)
    }

    /// The same, for a caller that asks about many nodes and has the tree's forks.
    pub(super) fn through_forks(tree: &Tree, forks: &[NodeId], node: NodeId) -> Variation {
        let (mut branches, mut child) = (Vec::new(), node);
        while let Some(parent) = tree.parent(child) {
            if forks.binary_search(&parent).is_ok() {
                let elder = tree.children(parent).take_while(|&other| other != child).count();
                branches.push(NonZeroUsize::MIN.saturating_add(elder));
            }
            child = parent;
        }
        branches.reverse();
        Variation(branches)
    }

    /// The same line, without the first branches at its end.
    pub(super) fn shortest(mut self) -> Variation {
        while self.0.pop_if(|branch| branch.get() == 1).is_some() {}
        self
    }

    /// The runs of nodes that make up the line, and why it is not the one asked for, if it is not.
    pub(crate) fn runs(&self, tree: &Tree) -> (Vec<Range<NodeId>>, Option<String>) {
        let forks = if self.0.is_empty() { Vec::new() } else { tree.forks() };
        let (mut runs, mut run, mut from) = (Vec::new(), 0..tree.run_end(0), 0);
        let mut missing = None;
        for (passed, branch) in self.0.iter().map(|branch| branch.get()).enumerate() {
            let next_fork = forks.get(forks.partition_point(|&fork| fork < from));
            let Some(&fork) = next_fork.filter(|fork| run.contains(fork)) else {
                if branch == 1 {
                    continue;
                }
                missing = Some(format!(
                    "there is no variation {self}: the line has {passed} fork(s) at most"
                ));
                break;
            };
            let Some(child) = tree.children(fork).nth(branch - 1) else {
                let branches = tree.children(fork).count();
                missing = Some(format!(
                    "there is no variation {self}: fork {} has {branches} branches",
                    passed + 1
                ));
                break;
            };
            if branch > 1 {
                runs.push(run.start..fork + 1);
                run = child..tree.run_end(child);
            }
            from = child;
        }
        runs.push(run);
        (runs, missing)
    }
}

/// A node of a line that has several children.
#[cfg(feature = "cli")]
pub(crate) struct Fork {
    pub node: NodeId,
    /// The first node of each branch.
    pub branches: Vec<NodeId>,
    /// Which of them the line takes, from 1.
    pub taken: usize,
}

#[cfg(feature = "cli")]
impl Variation {
    /// The forks along this line, in order.
    pub(crate) fn forks(&self, tree: &Tree) -> Vec<Fork> {
        let (forks, line): (_, Vec<_>) =
            (tree.forks(), self.runs(tree).0.into_iter().flatten().collect());
        let on_line = line.windows(2).filter(|pair| forks.binary_search(&pair[0]).is_ok());
        let mut found: Vec<_> =
            on_line.map(|pair| Fork { node: pair[0], branches: Vec::new(), taken: 0 }).collect();
        for child in 1..tree.len() {
            if let Ok(at) = found.binary_search_by_key(&tree.parent(child), |fork| Some(fork.node))
            {
                let fork = &mut found[at];
                fork.branches.push(child);
                if line.binary_search(&child).is_ok() {
                    fork.taken = fork.branches.len();
                }
            }
        }
        found
    }
}

impl FromStr for Variation {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Variation, Self::Err> {
        let branches = text.split('.').map(str::parse).collect::<Result<_, _>>();
        branches
            .map(Variation)
            .map_err(|_| ParseError::new("give the branch at each fork, from 1, as in 2.1"))
    }
}

impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(ToString::to_string).collect::<Vec<_>>().join("."))
    }
}
