//! Fits a linear model of a choice among options. With a row of zeros as one option, it is logistic regression.

use skill_matcher::rank::topics::softmax;

pub struct Choice {
    /// Each option's inputs, and whether it is right.
    pub options: Vec<(Vec<f32>, bool)>,
    pub weight: f32,
}

const STEPS: usize = 7;

/// Moves the `free` weights to where the right options are likeliest. `ridge` pulls them towards zero.
pub fn fit(choices: &[Choice], weights: &mut [f32], free: &[usize], ridge: f64) {
    let size = free.len();
    free.iter().for_each(|&at| weights[at] = 0.0);
    for _ in 0..STEPS {
        // Each row holds a row of the Hessian, then the gradient's entry.
        let mut system = vec![vec![0.0_f64; size + 1]; size];
        let (mut mean, mut centred) = (vec![0.0_f32; size], vec![0.0_f64; size]);
        for choice in choices {
            let shares = shares(choice, weights);
            let right = right_share(choice, &shares);
            mean.fill(0.0);
            for ((inputs, _), share) in choice.options.iter().zip(&shares) {
                mean.iter_mut().zip(free).for_each(|(mean, &at)| *mean += share * inputs[at]);
            }
            for ((inputs, is_right), &share) in
                choice.options.iter().zip(&shares).filter(|(option, &share)| option.1 || share > 1e-3)
            {
                centred
                    .iter_mut()
                    .zip(free)
                    .zip(&mean)
                    .for_each(|((value, &at), mean)| *value = f64::from(inputs[at] - mean));
                let (curve, pull) = (
                    f64::from(choice.weight * share),
                    if *is_right { f64::from(choice.weight * share / right) } else { 0.0 },
                );
                for (row, own) in system.iter_mut().zip(&centred) {
                    row.iter_mut().zip(&centred).for_each(|(cell, other)| *cell += curve * own * other);
                    row[size] += pull * own;
                }
            }
        }
        for (number, row) in system.iter_mut().enumerate() {
            row[number] += ridge;
            row[size] -= ridge * f64::from(weights[free[number]]);
        }
        solve(system).into_iter().zip(free).for_each(|(step, &at)| weights[at] += step as f32);
    }
}

fn shares(choice: &Choice, weights: &[f32]) -> Vec<f32> {
    let score = |(inputs, _): &(Vec<f32>, bool)| inputs.iter().zip(weights).map(|(input, weight)| input * weight).sum();
    let mut shares: Vec<f32> = choice.options.iter().map(score).collect();
    softmax(&mut shares);
    shares
}

fn right_share(choice: &Choice, shares: &[f32]) -> f32 {
    choice.options.iter().zip(shares).filter(|(option, _)| option.1).map(|(_, share)| share).sum::<f32>().max(1e-20)
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut system: Vec<Vec<f64>>) -> Vec<f64> {
    for number in 0..system.len() {
        let pivot: Vec<f64> = system[number].iter().map(|cell| cell / system[number][number]).collect();
        for row in &mut system {
            let factor = row[number];
            row.iter_mut().zip(&pivot).for_each(|(cell, own)| *cell -= factor * own);
        }
        system[number] = pivot;
    }
    system.iter().map(|row| row[row.len() - 1]).collect()
}
