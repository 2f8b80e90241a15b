package datatypes

import "github.com/sandstore/sandstore/runtime/luau/vm"

// rotation is a 3×3 matrix, by rows.
type rotation [3]vec

var upright = rotation{xAxis, yAxis, zAxis}

func (r rotation) apply(v vec) vec { return vec{r[0].dot(v), r[1].dot(v), r[2].dot(v)} }

func (r rotation) transposed() rotation {
	return rotation{{r[0][0], r[1][0], r[2][0]}, {r[0][1], r[1][1], r[2][1]}, {r[0][2], r[1][2], r[2][2]}}
}

func (r rotation) then(next rotation) rotation {
	columns := next.transposed()
	return rotation{columns.apply(r[0]), columns.apply(r[1]), columns.apply(r[2])}
}

// facing returns the rotation whose look vector has that direction.
func facing(direction, up vec) rotation {
	if direction == (vec{}) {
		return upright
	}
	back := vec{}.sub(direction).unit()
	right := up.cross(back)
	if right.length() < 1e-6 { // straight up or down
		right = vec{0, 0, back[1]}
		if right == (vec{}) {
			right = yAxis.cross(back)
		}
	}
	right = right.unit()
	return rotation{right, back.cross(right), back}.transposed()
}

// fromQuaternion takes the vector part and the scalar part, at any scale.
func fromQuaternion(v vec, w float32) rotation {
	s := 2 / (v.dot(v) + times(w, w))
	x, y, z, turn := v.scale(times(s, v[0])), v.scale(times(s, v[1])), v.scale(times(s, v[2])), v.scale(times(s, w))
	return rotation{
		{1 - y[1] - z[2], x[1] - turn[2], x[2] + turn[1]},
		{x[1] + turn[2], 1 - x[0] - z[2], y[2] - turn[0]},
		{x[2] - turn[1], y[2] + turn[0], 1 - x[0] - y[1]},
	}
}

// quaternion returns one at some scale, with a scalar part that is not negative. It
// starts from the largest component, which keeps the others precise.
func (r rotation) quaternion() (v vec, w float32) {
	v, w = vec{r[2][1] - r[1][2], r[0][2] - r[2][0], r[1][0] - r[0][1]}, 1+r[0][0]+r[1][1]+r[2][2]
	turn, largest := v, w
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		if own := 1 + r[i][i] - r[j][j] - r[k][k]; own > largest {
			v[i], v[j], v[k], w, largest = own, r[i][j]+r[j][i], r[i][k]+r[k][i], turn[i], own
		}
	}
	if w < 0 {
		return v.scale(-1), -w
	}
	return v, w
}

func (m trig) aboutAxis(t *vm.Thread, axis vec, angle float32) rotation {
	if axis == (vec{}) {
		return upright
	}
	sin, cos := m.sinCos(t, angle/2)
	return fromQuaternion(axis.unit().scale(sin), cos)
}

func (m trig) axisAngle(t *vm.Thread, r rotation) (axis vec, angle float32) {
	v, w := r.quaternion()
	if v == (vec{}) {
		return xAxis, 0
	}
	return v.unit(), 2 * m.atan2(t, v.length(), w)
}

// fromEuler turns about the axes in an order such as "YXZ".
func (m trig) fromEuler(t *vm.Thread, angles vec, order string) rotation {
	r := upright
	for _, letter := range order {
		i := int(letter - 'X')
		j, k, turn := (i+1)%3, (i+2)%3, upright
		sin, cos := m.sinCos(t, angles[i])
		turn[j][j], turn[j][k], turn[k][j], turn[k][k] = cos, 0-sin, sin, cos
		r = r.then(turn)
	}
	return r
}

func (m trig) toEuler(t *vm.Thread, r rotation, order string) (angles vec) {
	i, j, k := order[0]-'X', order[1]-'X', order[2]-'X'
	parity := float32(-1)
	if j == (i+1)%3 {
		parity = 1
	}
	cos := vec{r[i][i], r[i][j]}.length()
	angles[j] = m.atan2(t, parity*r[i][k], cos)
	if cos < 1e-6 { // the first and last axes coincide
		angles[i] = m.atan2(t, parity*r[k][j], r[j][j])
	} else {
		angles[i], angles[k] = m.atan2(t, -parity*r[j][k], r[k][k]), m.atan2(t, -parity*r[i][j], r[i][i])
	}
	return angles
}
