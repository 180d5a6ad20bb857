pub(crate) use navigator::wire;
