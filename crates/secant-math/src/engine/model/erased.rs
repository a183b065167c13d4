//! The one copy of each model in a build with `std`.

use super::{BinaryModel, Model, PrimeModel};
use crate::curve::{Domain, FieldData};
use crate::field::ops::{AnyBinary, AnyPrime, FieldOps};

/// Calls `operation` with the model of `domain` over an engine's `field`.
pub fn with_model(domain: &Domain, field: &dyn FieldOps, operation: &mut dyn FnMut(&dyn Model)) {
    match &domain.field {
        FieldData::Prime(p) => operation(&PrimeModel::new(domain, AnyPrime(field, p))),
        FieldData::Binary(polynomial, _) => {
            operation(&BinaryModel::new(domain, AnyBinary(field, polynomial)));
        }
    }
}
