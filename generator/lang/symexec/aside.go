package symexec

// Aside runs code, and then forgets the variables that it set and the failures that it noted.
// A front end with static types can so learn the type of a branch before it takes either.
func (m *Machine) Aside(code func()) {
	before, failures := m.fork(), len(m.failures)
	code()
	m.path, m.failures = before, m.failures[:failures]
}
