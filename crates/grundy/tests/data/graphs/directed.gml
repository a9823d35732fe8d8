graph [
  directed 1
  node [
    id 0
    label "a"
  ]
  node [
    id 1
    label "M&#252;ller &#38; co"
  ]
  node [
    id 2
    label "c"
  ]
  node [
    id 3
    label "d"
  ]
  edge [
    source 0
    target 1
    weight 1.5
  ]
  edge [
    source 0
    target 2
    weight 1.5
  ]
  edge [
    source 1
    target 2
    weight 1.5
  ]
]
