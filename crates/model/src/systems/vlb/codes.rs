//! The kinds of problem that linking finds only in VLB.

codes! {
    /// The steps of the morale table do not rise.
    error MORALE_OUT_OF_ORDER = "morale-out-of-order";
    /// An order attacks, or waits to see, a unit of its own side.
    error NOT_AN_ENEMY = "not-an-enemy";
    /// Horse or guns are put in square.
    error CANNOT_FORM_SQUARE = "cannot-form-square";
}
