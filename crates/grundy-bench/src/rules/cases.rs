//! Rules on whole numbers, each with the loop that a Rust programmer would write for it.

pub struct Case {
    pub name: &'static str,
    pub kind: &'static str,
    pub rules: &'static str,
    /// The arguments and clauses of the family, with `N` for the size.
    pub family: &'static str,
    pub size: usize,
    pub by_hand: fn(usize) -> Vec<u32>,
}

const ONE: &str = "(n) for n in 0..N";
const TWO: &str = "(a,b) for a in 0..N for b in 0..N";

pub const THREE_HEAPS: &str = "triple(a, b, c) -> triple(a - k, b, c) for k in 1..a; \
    triple(a, b, c) -> triple(a, b - k, c) for k in 1..b; \
    triple(a, b, c) -> triple(a, b, c - k) for k in 1..c; \
    triple(a, b, c) -> triple(a - k, b - k, c) for k in 1..min(a, b); \
    triple(a, b, c) -> triple(a - k, b, c - k) for k in 1..min(a, c); \
    triple(a, b, c) -> triple(a, b - k, c - k) for k in 1..min(b, c); \
    triple(a, b, c) -> triple(a - k, b - k, c - k) for k in 1..min(a, b, c)";

pub const CASES: &[Case] = &[
    Case {
        name: "square",
        kind: "one heap",
        rules: "square(n) -> square(n - k*k) for k in 1..isqrt(n)",
        family: ONE,
        size: 200_000,
        by_hand: |size| {
            fill(size + 1, |n, g, seen| (1..=n.isqrt()).for_each(|k| seen.add(g[n - k * k])))
        },
    },
    Case {
        name: "split",
        kind: "splitting",
        rules: "split(n) -> split(a) + split(n - a) for a in 1..n/2 if (n - 2*a) % 3 != 0",
        family: ONE,
        size: 12_000,
        by_hand: |size| {
            fill(size + 1, |n, g, seen| {
                let parts = (1..n / 2 + 1).filter(|a| (n - 2 * a) % 3 != 0);
                parts.for_each(|a| seen.add(g[a] ^ g[n - a]));
            })
        },
    },
    Case {
        name: "divisor",
        kind: "few moves among many tried",
        rules: "divisor(n) -> divisor(n - d) for d in 1..n-1 if n % d == 0",
        family: ONE,
        size: 12_000,
        by_hand: |size| {
            fill(size + 1, |n, g, seen| {
                let divisors = (1..n as u32).filter(|&d| (n as u32).is_multiple_of(d));
                divisors.for_each(|d| seen.add(g[n - d as usize]));
            })
        },
    },
    Case {
        name: "coprime",
        kind: "a costly condition",
        rules: "coprime(n) -> coprime(n - k) for k in 1..n if gcd(n, k) == 1",
        family: ONE,
        size: 6000,
        by_hand: |size| {
            fill(size + 1, |n, g, seen| {
                (1..n + 1)
                    .filter(|&k| gcd(n as u32, k as u32) == 1)
                    .for_each(|k| seen.add(g[n - k]));
            })
        },
    },
    Case {
        name: "pair",
        kind: "two heaps",
        rules: "pair(a, b) -> pair(a - k, b) for k in 1..a; pair(a, b) -> pair(a, b - k) for k in 1..b; \
                pair(a, b) -> pair(a - k, b - 2*k) for k in 1..min(a, b/2)",
        family: TWO,
        size: 320,
        by_hand: |size| {
            fill_square(size, |(a, b), at, g, seen| {
                for (most, step) in [(a, size + 1), (b, 1), (a.min(b / 2), size + 3)] {
                    (1..most + 1).for_each(|k| seen.add(g[at - k * step]));
                }
            })
        },
    },
    Case {
        name: "knight",
        kind: "two heaps, two moves",
        rules: "knight(a, b) -> knight(a - 2, b - 1); knight(a, b) -> knight(a - 1, b - 2)",
        family: TWO,
        size: 700,
        by_hand: |size| {
            fill_square(size, |(a, b), at, g, seen| {
                let jumps = [(2, 1), (1, 2)].into_iter().filter(|&(x, y)| x <= a && y <= b);
                jumps.for_each(|(x, y)| seen.add(g[at - x * (size + 1) - y]));
            })
        },
    },
    Case {
        name: "guarded",
        kind: "three moves with conditions",
        rules: "guarded(a, b) -> guarded(a - 1, b) if (a + b) % 3 != 0; \
                guarded(a, b) -> guarded(a, b - 2) if a < b; guarded(a, b) -> guarded(a / 2, b - 1)",
        family: TWO,
        size: 700,
        by_hand: |size| {
            fill_square(size, |(a, b), at, g, seen| {
                if a > 0 && (a + b) % 3 != 0 {
                    seen.add(g[at - (size + 1)]);
                }
                if b >= 2 && a < b {
                    seen.add(g[at - 2]);
                }
                if b > 0 {
                    seen.add(g[a / 2 * (size + 1) + b - 1]);
                }
            })
        },
    },
    Case {
        name: "listed",
        kind: "a list of amounts",
        rules: "listed(a, b) -> listed(a - k, b) for k in [1, 3, 4]; \
                listed(a, b) -> listed(a - 1, b - k) for k in [1, 3, 4]",
        family: TWO,
        size: 700,
        by_hand: |size| {
            fill_square(size, |(a, b), at, g, seen| {
                let jumps = [1, 3, 4].into_iter().flat_map(|k| [(k, 0), (1, k)]);
                let legal = jumps.filter(|&(x, y)| x <= a && y <= b);
                legal.for_each(|(x, y)| seen.add(g[at - x * (size + 1) - y]));
            })
        },
    },
    Case {
        name: "nested",
        kind: "nested ranges",
        rules: "nested(a, b) -> nested(a - s, b - t) for s in 1..a for t in 0..min(b, 2*s)",
        family: TWO,
        size: 120,
        by_hand: |size| {
            fill_square(size, |(a, b), at, g, seen| {
                for s in 1..a + 1 {
                    (0..b.min(2 * s) + 1).for_each(|t| seen.add(g[at - s * (size + 1) - t]));
                }
            })
        },
    },
    Case {
        name: "memory",
        kind: "Fibonacci Nim",
        rules: "memory(n, most) -> memory(n - k, 2*k) for k in 1..min(n, most)",
        family: TWO,
        size: 500,
        by_hand: |size| {
            fill_square(size, |(n, most), _, g, seen| {
                let cell = |k: usize| (n - k) * (size + 1) + size.min(2 * k);
                (1..n.min(most) + 1).for_each(|k| seen.add(g[cell(k)]));
            })
        },
    },
    Case {
        name: "triple",
        kind: "three heaps",
        rules: THREE_HEAPS,
        family: "(a,b,c) for a in 0..N for b in 0..N for c in 0..N",
        size: 60,
        by_hand: |size| {
            let side = size + 1;
            fill(side.pow(3), |at, g, seen| {
                let heaps =
                    [(at / side / side, side * side), (at / side % side, side), (at % side, 1)];
                for set in 1..8 {
                    let chosen = (0..3).filter(|heap| set >> heap & 1 == 1).map(|heap| heaps[heap]);
                    let (most, step) = chosen.fold((size, 0), |a, b| (a.0.min(b.0), a.1 + b.1));
                    (1..most + 1).for_each(|k| seen.add(g[at - k * step]));
                }
            })
        },
    },
    Case {
        name: "bag",
        kind: "three heaps, `unordered`",
        rules: "unordered bag; bag(a, b, c) -> bag(a - k, b - 1, c) for k in 1..a",
        family: "(a,b,c) for a in 0..N for b in a..N for c in b..N",
        size: 80,
        by_hand: |size| {
            let (side, mut seen, mut listed) = (size + 1, Seen::new(), Vec::new());
            let cell = |[a, b, c]: [usize; 3]| (a * side + b) * side + c;
            let mut g = vec![0; side.pow(3)];
            for (a, b) in (0..side).flat_map(|a| (a..side).map(move |b| (a, b))) {
                for c in b..side {
                    let orders = [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]];
                    let nimber = seen.mex_of(|seen| {
                        for &[a, b, c] in orders.iter().filter(|order| order[1] > 0) {
                            (0..a).for_each(|left| seen.add(g[cell([c, b - 1, left])]));
                        }
                    });
                    orders.into_iter().for_each(|order| g[cell(order)] = nimber);
                    listed.push(nimber);
                }
            }
            listed
        },
    },
];

fn gcd(mut a: u32, mut b: u32) -> u32 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// For each nimber, the last position that had it among its options.
struct Seen {
    stamps: Vec<u32>,
    stamp: u32,
}

impl Seen {
    fn new() -> Seen {
        Seen { stamps: vec![0; 1 << 16], stamp: 0 }
    }

    fn add(&mut self, nimber: u32) {
        self.stamps[nimber as usize] = self.stamp;
    }

    fn mex_of(&mut self, options: impl FnOnce(&mut Seen)) -> u32 {
        self.stamp += 1;
        options(self);
        self.stamps.iter().take_while(|&&stamp| stamp == self.stamp).count() as u32
    }
}

/// The nimbers of positions whose options all come before them.
fn fill(count: usize, options: impl Fn(usize, &[u32], &mut Seen)) -> Vec<u32> {
    let (mut nimbers, mut seen) = (Vec::new(), Seen::new());
    for position in 0..count {
        nimbers.push(seen.mex_of(|seen| options(position, &nimbers, seen)));
    }
    nimbers
}

/// The same for two heaps up to `size`.
fn fill_square(
    size: usize,
    options: impl Fn((usize, usize), usize, &[u32], &mut Seen),
) -> Vec<u32> {
    let side = size + 1;
    fill(side * side, |at, g, seen| options((at / side, at % side), at, g, seen))
}
