use affectarium_lab_model::chances::Typed;

#[test]
fn a_row_ends_as_it_was_typed_in_any_order_and_always_adds_up() {
    let orders = (0..256).map(|code| [0, 2, 4, 6].map(|shift| (code >> shift) & 3));
    let (mut row, mut typed) = ([0.05, 0.65, 0.2, 0.1], Typed::default());
    for order in orders.filter(|order| (0..4).all(|cell| order.contains(&cell))) {
        for wanted in [[0.4, 0.3, 0.2, 0.1], [0.0, 0.0, 0.0, 1.0], [0.1, 0.7, 0.1, 0.1]] {
            for cell in order {
                typed.set(&mut row, cell, wanted[cell]);
                assert!((row.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{row:?}");
            }
            assert_eq!(row, wanted, "typed in the order {order:?}");
        }
    }
}

#[test]
fn untouched_cells_keep_their_proportions_and_a_retyped_one_is_held() {
    let (mut row, mut typed) = ([0.2, 0.2, 0.4, 0.2], Typed::default());
    typed.touch(1);
    typed.set(&mut row, 0, 0.5);
    assert_eq!(row, [0.5, 0.2, 0.2, 0.1]);
}
